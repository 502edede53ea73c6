// What the proxy adds to an automatic call while 100 others are held. Run it with "scripts/bench mcp".
import assert from 'node:assert/strict';
import { Agent, applyPolicy, connect, httpServer, program, textOf, until } from './support.mjs';

const HELD = 100;
const cleanUps = [];
const scope = { after: (step) => cleanUps.unshift(step) };

async function time(client, message) {
  const startedAt = performance.now();
  const result = await client.callTool({ name: 'echo', arguments: { message } });
  const took = performance.now() - startedAt;
  assert.ok(textOf(result) === `Echo: ${message}`, textOf(result).slice(0, 200));
  return took;
}

async function compare(label, direct, proxied, message, calls) {
  const samples = [[], []];
  for (let n = 0; n < calls; n++) {
    samples[0].push(await time(direct, message + n));
    samples[1].push(await time(proxied, message + n));
  }
  const [without, through] = samples.map((times) => times.sort((a, b) => a - b));
  const at = (times, share) => times[Math.floor(times.length * share)];
  const figures = [at(without, 0.5), at(through, 0.5), at(through, 0.99), at(through, 0.5) - at(without, 0.5)].map((ms) => ms.toFixed(2));
  console.log(`${label.padEnd(34)} direct p50 %s ms   proxied p50 %s ms, p99 %s ms   added %s ms`, ...figures);
}

try {
  await applyPolicy('mcp', '{name: mcp, tools: {all.echo: auto}}');
  for (const transport of ['stdio', 'http']) {
    const agent = new Agent();
    const options = ['--name', 'all', '--hold', '600'];
    const server = program('server-everything');
    const url = transport === 'http' && (await httpServer(scope, server, 'streamableHttp'));
    const direct = await connect(scope, url || { command: process.execPath, args: [server] });
    const proxied = await connect(scope, url ? await agent.httpProxy(scope, options, url) : agent.stdioProxy(options, [server]));
    for (let a = 0; a < HELD; a++) {
      proxied.callTool({ name: 'get-sum', arguments: { a, b: 1 } }, undefined, { timeout: 600_000, onprogress() {} }).catch(() => {});
    }
    await until(async () => (await agent.requests('pending')).length === HELD);
    const small = 'the order is late '.repeat(11);
    await compare(`${transport}, 200 B, first 500 calls`, direct, proxied, small, 500);
    await compare(`${transport}, 200 B, next 6,000`, direct, proxied, small, 6000);
    await compare(`${transport}, 200 B, 3,000 after those`, direct, proxied, small, 3000);
    await compare(`${transport}, 900 KB`, direct, proxied, 'the order is late '.repeat(50_000), 30);
    assert.equal((await agent.requests('pending')).length, HELD);
    for (const step of cleanUps.splice(0)) await step();
  }
} finally {
  for (const step of cleanUps) await step();
}
