// A server on the SDK's 2.x line. With PORT set it speaks HTTP and refuses the older protocol.
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { acceptedContent, createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

let deploys = 0;
const say = (text) => ({ content: [{ type: 'text', text }] });

function build() {
  const server = new McpServer({ name: 'deployer', version: '1' });
  server.registerTool('count', { annotations: { readOnlyHint: true } }, () => say(`${deploys}`));
  server.registerTool('deploy', {}, () => say(`Deploy ${++deploys}`));
  server.registerTool('confirm_and_deploy', {}, (context) => {
    if (acceptedContent(context.mcpReq.inputResponses, 'sure')) return say(`Deploy ${++deploys}`);
    const sure = inputRequired.elicit({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } });
    return inputRequired({ inputRequests: { sure }, requestState: 'asked' });
  });
  return server;
}

if (process.env.PORT) {
  const handler = createMcpHandler(build, { legacy: 'reject' });
  createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? Readable.toWeb(request) : null;
    const answer = await handler.fetch(new Request(`http://127.0.0.1${request.url}`, { method, headers, body, duplex: 'half' }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? []).pipe(response);
  }).listen(process.env.PORT);
} else {
  serveStdio(build);
}
