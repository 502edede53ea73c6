// The SDK's 2.x client and server, on the protocol of 2026-07-28.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Agent, applyPolicy, here, httpServer, textOf } from './support.mjs';

const server = here('sessionless-server.mjs');
await applyPolicy('mcp-deployer', '{name: mcp-deployer, agents: ["mcp-*"], tools: {deployer.count: auto}}');

for (const transport of ['stdio', 'http']) {
  test(`the sessionless protocol over ${transport}`, async (t) => {
    const agent = new Agent();
    const options = ['--name', 'deployer'];
    const upstream = transport === 'http' && (await httpServer(t, server));
    const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: {} }, versionNegotiation: { mode: { pin: '2026-07-28' } } });
    client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: {} }));
    t.after(() => client.close());
    await client.connect(upstream
      ? new StreamableHTTPClientTransport(new URL(await agent.httpProxy(t, options, upstream)))
      : new StdioClientTransport(agent.stdioProxy(options, [server])));

    const [denied] = await Promise.all([client.callTool({ name: 'deploy', arguments: { try: 1 } }), agent.decide('deny')]);
    assert.deepEqual([denied.isError, /Denied/.test(textOf(denied))], [true, true]);

    const cancel = new AbortController();
    const held = client.callTool({ name: 'deploy', arguments: { try: 2 } }, { signal: cancel.signal });
    await agent.pending();
    cancel.abort();
    await assert.rejects(held);
    await agent.awaitEntry('type=approval.decided&outcome=withdrawn');

    // The server sends this one back for input, and the repeat asks nobody again.
    const [deployed, request] = await Promise.all([client.callTool({ name: 'confirm_and_deploy' }), agent.decide('approve')]);
    assert.equal(textOf(deployed), 'Deploy 1');
    await agent.awaitEntry(`action_id=${request.id}&outcome=succeeded`);
    assert.equal((await agent.requests()).length, 3);

    const replay = client.callTool({ name: 'confirm_and_deploy', requestState: 'asked', inputResponses: { sure: { action: 'accept', content: {} } } });
    await agent.decide('deny');
    assert.equal((await replay).isError, true);
    assert.equal(textOf(await client.callTool({ name: 'count' })), '1');

    if (upstream) {
      const { stdout } = await promisify(execFile)(process.env.NODGATE, ['mcp', 'init', ...options, '--upstream', upstream]);
      assert.match(stdout, /"deployer.count": auto\n {2}"deployer.deploy": approve\n/);
    }
  });
}
