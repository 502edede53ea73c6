// Exactly what reaches a server, and what never does.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { Agent, applyPolicy, here, httpServer, program, until } from './support.mjs';

await applyPolicy('mcp-wire', '{name: mcp-wire, agents: ["mcp-*"], tools: {wire.read: auto, "suite.*": auto}}');

const call = (id, name, args = '{}') => `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;

test('over stdio, nothing that could be read as an unjudged call is passed on', async () => {
  const { command, args, env } = new Agent().stdioProxy(['--name', 'wire'], ['-e', 'process.stdin.pipe(process.stderr)']);
  const proxy = spawn(command, args, { env });
  const untouched = '{ "id" : "1", "method":"future/thing", "params":{"n":1.0e2,"s":"\\ud800"}}';
  const exact = call(2, 'read', '{"id":12345678901234567890,"n":1.10}');
  const refused = [
    `[${call(3, 'write')}]`,
    '{"id":4,"method":"ping","method":"tools/call"}',
    '{"id":5,"method":"ping","Method":"tools/call"}',
    '{"id":6,"method":["tools/call"]}',
    '{"method":"tools/call","params":{"name":"write"}}',
    '{"id":7,"method":"tools/call","params":{"name":"read","Name":"write"}}',
    `{"id":8,"method":"ping"} ${call(8, 'write')}`,
    call(9, 'read', '"text"'),
    call(10, 'read', `${'{"a":'.repeat(70)}1${'}'.repeat(70)}`),
  ];
  proxy.stdin.end([`${untouched}\r`, '', `{"a":\r${call(11, 'write')}\r}`, ...refused, call(12, 'write'), exact].join('\n'));
  const [answers, received] = await Promise.all([text(proxy.stdout), text(proxy.stderr)]);
  assert.deepEqual(received.trim().split('\n'), [untouched, `{"a": ${call(11, 'write')} }`, exact]);
  assert.equal(answers.trim().split('\n').map(JSON.parse).filter((answer) => answer.error ?? answer.result?.isError).length, refused.length);
});

test('over HTTP, it checks the caller and keeps credentials apart', async (t) => {
  const received = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    received.push({ headers: request.headers, body });
    response.writeHead(200, { 'Content-Type': 'application/json', 'X-Server': 'kept' });
    response.end(`{"jsonrpc":"2.0",\n"id":${JSON.parse(body).id},"result":{"content":[]}}`);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  const agent = new Agent();
  agent.env.NODGATE_UPSTREAM_AUTHORIZATION = 'Bearer for-the-server';
  const url = await agent.httpProxy(t, ['--name', 'wire'], `http://127.0.0.1:${server.address().port}/mcp`);
  const post = (body, headers, signal) =>
    fetch(url, { method: 'POST', body, signal, headers: { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream', ...headers } });

  for (const [status, headers] of [
    [403, { Origin: 'https://example.com' }],
    [403, { Origin: 'http://localhost.example.com' }],
    [403, { Origin: 'null' }],
    [415, { 'Content-Type': 'text/plain' }],
    [400, { 'Mcp-Name': 'write' }],
    [400, { 'Mcp-Method': 'ping' }],
  ]) {
    assert.equal((await post(call(1, 'read'), headers)).status, status);
  }
  assert.deepEqual(received, []);

  const answer = await post(call(2, 'read'), { Authorization: 'Bearer mine', 'X-Key': process.env.NODGATE_TOKEN, 'Mcp-Param-Zone': 'eu', Origin: 'http://localhost:6274' });
  assert.equal(answer.headers.get('X-Server'), 'kept');
  const { authorization, 'x-key': key, 'mcp-param-zone': zone } = received[0].headers;
  assert.deepEqual([authorization, key, zone], ['Bearer for-the-server', undefined, 'eu']);

  // In the older protocol, hanging up is not cancelling: the request stays, and runs when it is made again.
  const hangUp = new AbortController();
  await post(call(3, 'write'), {}, hangUp.signal);
  hangUp.abort();
  await agent.decide('approve');
  await agent.awaitEntry('outcome=approved');
  assert.equal(received.length, 1);
  assert.match(await (await post(call(4, 'write'))).text(), /"id":4,"result"/);

  // A cancellation counts even after the client has hung up, or before its call has arrived.
  const session = { 'Mcp-Session-Id': 'one' };
  const cancel = (id) => post(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":${id}}}`, session);
  await (await post(call(7, 'write', '{"n":7}'), session)).body.cancel();
  await cancel(7);
  await agent.awaitEntry('outcome=withdrawn');
  await cancel(8);
  assert.equal((await post(call(8, 'read'), session)).status, 202);

  const streamed = await post(call(5, 'write'));
  await agent.decide('approve');
  assert.match(await streamed.text(), /\ndata: \{"jsonrpc":"2.0", "id":5,"result":\{"content":\[\]\}\}\n\n$/);
  assert.deepEqual(received.map(({ body }) => JSON.parse(body).id).filter(Boolean), [2, 4, 5]);

  server.close().closeAllConnections();
  assert.equal((await post(call(6, 'read'))).status, 502);
  await agent.awaitEntry('outcome=failed');
});

test('the conformance suite gives the same results through the proxy', async (t) => {
  const direct = await httpServer(t, program('server-everything'), 'streamableHttp');
  const proxied = await new Agent().httpProxy(t, ['--name', 'suite'], direct);
  const summary = (url) => new Promise((done) => {
    const args = ['--import', here('older-node.mjs'), program('conformance'), 'server', '--url', url];
    execFile(process.execPath, args, (failure, output) => done(output.match(/^[✓✗] [\w-]+: .*/gmu)));
  });
  const [without, through] = await Promise.all([summary(direct), summary(proxied)]);
  t.diagnostic(through.join('; '));
  assert.ok(without.filter((line) => line.startsWith('✓')).length >= 10, without.join('\n'));
  // The proxy checks Origin and Host, which this server does not.
  const isRebinding = (line) => line.includes('dns-rebinding');
  assert.match(through.find(isRebinding), /^✓/);
  assert.deepEqual(through.filter((line) => !isRebinding(line)), without.filter((line) => !isRebinding(line)));
});
