// Usage: node refund.mjs AMOUNT. Needs Node 18 or later, and no packages.

/** The work did not run. The message is meant for the model. */
class NotRun extends Error {}

/** Asks, waits and claims. Returns the action's path. */
async function permit(call) {
  let answer = await send('POST', '', call);
  const path = `/${answer.id}`;
  try {
    while (answer.status === 'pending') answer = await send('GET', `${path}?wait=25`);
  } finally {
    if (answer.status === 'pending') await send('DELETE', path).catch(console.warn);
  }
  if (answer.status === 'approved') answer = await send('POST', `${path}/claim`, call);
  if (answer.proceed !== true) throw new Error(answer.message);
  return path;
}

/** Runs `work` only if the gate lets it. */
async function gated(call, work) {
  const path = await permit(call).catch((cause) => Promise.reject(new NotRun(cause.message, { cause })));
  let outcome = 'failed';
  try {
    const result = await work(call.params);
    outcome = 'succeeded';
    return result;
  } finally {
    // Throwing here would say that the work had not run.
    await send('POST', `${path}/result`, { agent: call.agent, outcome }).catch(console.warn);
  }
}

async function send(method, path, body) {
  const response = await fetch(`${process.env.NODGATE_URL}/v1/actions${path}`, {
    method,
    headers: { Authorization: `Bearer ${process.env.NODGATE_TOKEN}` },
    body: JSON.stringify(body),
    redirect: 'error',
    signal: AbortSignal.timeout(70_000), // A policy can delay an answer by up to 60 seconds.
  });
  const answer = await response.json();
  if (response.status !== 200) throw new Error(answer.detail);
  return answer;
}

if (!process.env.NODGATE_URL || !/^\d+(\.\d+)?$/.test(process.argv[2] ?? '')) {
  console.error('Usage: node refund.mjs AMOUNT, with NODGATE_URL and NODGATE_TOKEN set');
  process.exit(2);
}
const call = {
  agent: process.env.NODGATE_AGENT ?? 'support-7',
  run: 'ticket-4411',
  tool: 'refund',
  params: { amount_usd: Number(process.argv[2]) },
  reason: 'The customer was charged twice.',
};
try {
  await gated(call, ({ amount_usd }) => console.log(`Refunded $${amount_usd}`));
} catch (refusal) {
  if (!(refusal instanceof NotRun)) throw refusal;
  console.error(`Not run. ${refusal.message}`);
  process.exitCode = 1;
}
