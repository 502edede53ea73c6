// The SDK's 1.x client, through the proxy, to the reference servers.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { CreateMessageRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { Agent, applyPolicy, connect, freePort, here, httpServer, program, textOf, until } from './support.mjs';

const run = promisify(execFile);

test('the example configuration gates server-filesystem under a drafted policy', async (t) => {
  const agent = new Agent();
  const folder = realpathSync(mkdtempSync(`${tmpdir()}/mcp-`));
  t.after(() => rmSync(folder, { recursive: true }));
  const { stdout: draft } = await run(process.env.NODGATE, ['mcp', 'init', '--name', 'files', '--', process.execPath, program('server-filesystem'), folder]);
  assert.match(draft, /"files.read_text_file": auto\n/);
  assert.match(draft, /"files.write_file": approve\n/);
  await applyPolicy('mcp-files', `${draft}agents: ["mcp-*"]\n`);

  const { command, args } = JSON.parse(readFileSync(here('../../examples/mcp/mcp.json'))).mcpServers.files;
  assert.ok(readFileSync(here('../../examples/mcp/codex.toml'), 'utf8').includes(JSON.stringify(args).replaceAll(',', ', ')));
  symlinkSync(process.env.NODGATE, `${folder}/nodgate`);
  symlinkSync(here('node_modules'), `${folder}/node_modules`);
  const env = { ...agent.env, PATH: `${folder}:${process.env.PATH}`, npm_config_offline: 'true' };
  const client = await connect(t, { command, args, env, cwd: folder });
  const path = `${folder}/note.txt`;
  const write = (content) => client.callTool({ name: 'write_file', arguments: { path, content } });

  const [denied] = await Promise.all([write('no'), agent.decide('deny', { reason: 'Not today.' })]);
  assert.equal(denied.isError, true);
  assert.match(textOf(denied), /has not run.*do not retry it unchanged.*Not today\./);
  assert.equal(existsSync(path), false);

  const [written, request] = await Promise.all([write('yes é\n'), agent.decide('approve')]);
  assert.deepEqual([request.tool, request.params, written.isError], ['files.write_file', { path, content: 'yes é\n' }, undefined]);
  assert.equal(textOf(await client.callTool({ name: 'read_text_file', arguments: { path } })), 'yes é\n');
  await agent.awaitEntry(`action_id=${request.id}&outcome=succeeded`);

  assert.equal((await client.callTool({ name: 'read_text_file', arguments: { path: `${path}.gone` } })).isError, true);
  await agent.awaitEntry('outcome=failed');

  rmSync(path);
  write('late').catch(() => {});
  await agent.pending();
  await client.close();
  await agent.awaitEntry('outcome=withdrawn');
  await agent.awaitEntry('type=session.closed');
  assert.equal(existsSync(path), false);
});

await applyPolicy('mcp-all', `
name: mcp-all
agents: ["mcp-*"]
tools:
  all.echo: {tier: auto, rules: [{name: held, when: "params.message.startsWith('held')", tier: approve}]}
  all.get-env: auto
  all.trigger-sampling-request: auto
  all.simulate-research-query: auto
  all.get-tiny-image: block
`);

for (const transport of ['stdio', 'http']) {
  test(`server-everything over ${transport}`, async (t) => {
    const agent = new Agent();
    const options = ['--name', 'all', '--hold', '4'];
    const target = transport === 'stdio'
      ? agent.stdioProxy(options, [program('server-everything')])
      : await agent.httpProxy(t, options, await httpServer(t, program('server-everything'), 'streamableHttp'));
    const client = await connect(t, target, { sampling: {} });
    const echo = (message, more) => client.callTool({ name: 'echo', arguments: { message } }, undefined, more);

    /** As a model would. */
    async function persist(call) {
      const result = await call();
      return result.isError && /still waiting/.test(textOf(result)) ? persist(call) : result;
    }

    await t.test('a read-only mark lowers nothing', async () => {
      const { tools } = await client.listTools();
      assert.equal(tools.find((tool) => tool.name === 'get-tiny-image').annotations.readOnlyHint, true);
      assert.match(textOf(await client.callTool({ name: 'get-tiny-image' })), /Blocked by rule/);
    });

    await t.test('a held call stalls nothing, is told that it still waits, rejoins and runs once', async () => {
      const held = echo('held once');
      const request = await agent.pending();
      client.setRequestHandler(CreateMessageRequestSchema, () => ({ model: 'm', role: 'assistant', content: { type: 'text', text: 'sampled' } }));
      assert.match(textOf(await client.callTool({ name: 'trigger-sampling-request', arguments: { prompt: 'hi' } })), /sampled/);
      const many = Array.from({ length: 20 }, (_, n) => `call ${n}`);
      assert.deepEqual((await Promise.all(many.map((message) => echo(message)))).map(textOf), many.map((message) => `Echo: ${message}`));
      assert.match(textOf(await held), /still waiting.*has not run/);

      await agent.decide('approve');
      assert.equal(textOf(await persist(() => echo('held once'))), 'Echo: held once');
      assert.deepEqual((await agent.requests()).map(({ id }) => id), [request.id]);

      const [again] = await Promise.all([persist(() => echo('held once')), agent.decide('deny')]);
      assert.match(textOf(again), /Denied/);
    });

    await t.test("progress rises from the proxy's into the server's", async () => {
      let seen;
      const result = persist(() => {
        seen = [];
        const call = { name: 'trigger-long-running-operation', arguments: { duration: 1, steps: 4 } };
        return client.callTool(call, undefined, { onprogress: (step) => seen.push(step) });
      });
      await until(() => seen.length > 0);
      await agent.decide('approve');
      assert.match(textOf(await result), /completed/);
      assert.ok(seen.filter((step) => step.total).length >= 3, JSON.stringify(seen));
      assert.ok(seen.every((step, n) => n === 0 || step.progress > seen[n - 1].progress), JSON.stringify(seen));
    });

    await t.test("an approver's edit is what runs, and the model is told", async () => {
      const [result] = await Promise.all([persist(() => echo('held, rudely')), agent.decide('approve', { params: { message: 'politely' } })]);
      assert.match(textOf(result), /^Echo: politely\n.*changed the arguments/);
    });

    await t.test('a cancelled call is withdrawn', async () => {
      const cancel = new AbortController();
      const held = persist(() => echo('held and cancelled', { signal: cancel.signal }));
      const request = await agent.pending();
      cancel.abort();
      await assert.rejects(held);
      await agent.awaitEntry(`action_id=${request.id}&outcome=withdrawn`);
    });

    if (transport === 'stdio') {
      await t.test('the server gets no token', async () => {
        const environment = textOf(await client.callTool({ name: 'get-env' }));
        assert.match(environment, /PATH/);
        for (const token of [process.env.NODGATE_TOKEN, process.env.NODGATE_OPERATOR_TOKEN]) assert.ok(!environment.includes(token));
      });

      await t.test("a task's end is reported", async () => {
        let last;
        const call = { name: 'simulate-research-query', arguments: { topic: 'lemons' } };
        for await (last of client.experimental.tasks.callToolStream(call, undefined, { task: { ttl: 60_000 } }));
        assert.equal(last.type, 'result');
        const { leaf } = await agent.awaitEntry('tool=all.simulate-research-query');
        await agent.awaitEntry(`action_id=${leaf.action_id}&outcome=succeeded`);
      });
    }
  });
}

test('a gate that cannot be reached is a refusal', async (t) => {
  const agent = new Agent();
  agent.env.NODGATE_URL = `http://127.0.0.1:${await freePort()}`;
  const client = await connect(t, agent.stdioProxy(['--name', 'all'], [program('server-everything')]));
  const result = await client.callTool({ name: 'echo', arguments: { message: 'hi' } });
  assert.equal(result.isError, true);
  assert.match(textOf(result), /has not run.*cannot be reached/);
});
