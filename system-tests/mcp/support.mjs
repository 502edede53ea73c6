// What the MCP tests and the benchmark share. They need NODGATE (the command) and the variables of agent.env and operator.env.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect as connectSocket, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const program = (name) => here(`node_modules/@modelcontextprotocol/${name}/dist/index.js`);
export const textOf = (result) => result.content.map((block) => block.text).join('\n');

export async function until(probe) {
  for (const giveUpAt = Date.now() + 60_000; Date.now() < giveUpAt; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`never true: ${probe}`);
}

export async function operator(method, path, body) {
  const response = await fetch(`${process.env.NODGATE_DASHBOARD_URL}/api/v1${path}`, {
    method,
    headers: { Authorization: `Bearer ${process.env.NODGATE_OPERATOR_TOKEN}` },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text && JSON.parse(text);
}

/** Returns once the gate has it. */
export async function applyPolicy(name, source) {
  const { authority_version: version } = await operator('PUT', `/policies/${name}`, source);
  await until(async () => {
    const { checks } = await (await fetch(`${process.env.NODGATE_URL}/q/health/ready`)).json();
    return checks.some((check) => check.name === 'authority' && check.data.version >= version);
  });
}

/** An agent with a name of its own, as operators see it. */
export class Agent {
  name = `mcp-${randomUUID()}`;
  env = { ...process.env, NODGATE_AGENT: this.name };

  async requests(status) {
    return (await operator('GET', `/approvals?limit=1000&agent=${this.name}${status ? `&status=${status}` : ''}`)).items;
  }

  pending() {
    return until(async () => (await this.requests('pending'))[0]);
  }

  async decide(verdict, more = {}) {
    const request = await this.pending();
    await operator('POST', `/approvals/${request.id}/decision`, { verdict, params_hash: request.params_hash, ...more });
    return request;
  }

  awaitEntry(query) {
    return until(async () => (await operator('GET', `/audit?agent=${this.name}&${query}`)).items[0]);
  }

  /** What a client's configuration would hold. */
  stdioProxy(options, server) {
    return { command: process.env.NODGATE, args: ['mcp', ...options, '--', process.execPath, ...server], env: this.env };
  }

  /** Returns its URL. */
  async httpProxy(scope, options, upstream) {
    const port = await freePort();
    await serve(scope, port, process.env.NODGATE, ['mcp', ...options, '--upstream', upstream, '--listen', `${port}`], this.env);
    return `http://127.0.0.1:${port}/mcp`;
  }
}

/** Below the range from which the system picks ports, so that none is taken before its server starts. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 8000);
    const probe = createServer().listen(port, '127.0.0.1');
    if (await once(probe, 'listening').catch(() => false)) return new Promise((done) => probe.close(() => done(port)));
  }
}

/** Starts a server, which is stopped when `scope` (a test) ends. */
export async function serve(scope, port, command, args, env = process.env) {
  const server = spawn(command, args, { env: { ...env, PORT: `${port}` }, stdio: 'ignore' });
  const exited = once(server, 'exit');
  scope.after(() => server.kill() && exited);
  await until(async () => {
    const socket = connectSocket(port, '127.0.0.1');
    return once(socket, 'connect').then(() => socket.destroy(), () => false);
  });
}

/** Returns its URL. */
export async function httpServer(scope, ...args) {
  const port = await freePort();
  await serve(scope, port, process.execPath, ['--import', here('loopback.mjs'), ...args]);
  return `http://127.0.0.1:${port}/mcp`;
}

/** The SDK's 1.x client, to a URL or a command. */
export async function connect(scope, target, capabilities = {}) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities });
  scope.after(() => client.close());
  await client.connect(typeof target === 'string' ? new StreamableHTTPClientTransport(new URL(target)) : new StdioClientTransport({ ...target, stderr: 'ignore' }));
  return client;
}
