// An approval in Temporal: a workflow that waits for a signal. It times from the signal until its waiter has the result.
import assert from "node:assert";
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client, Connection } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { repeat } from "./timing.mjs";

const address = process.env.TEMPORAL_ADDRESS;
Runtime.install({ logger: new DefaultLogger("ERROR") });
const connection = await NativeConnection.connect({ address });
const workflowsPath = fileURLToPath(new URL("temporal-workflow.mjs", import.meta.url));
const worker = await Worker.create({ connection, taskQueue: "approvals", workflowsPath });
const client = new Client({ connection: await Connection.connect({ address }) });

await worker.runUntil(() =>
  repeat(1, async () => {
    const workflow = await client.workflow.start("approval", { taskQueue: "approvals", workflowId: randomUUID() });
    const result = workflow.result().then((verdict) => [verdict, process.hrtime.bigint()]);
    await setTimeout(50);
    const decidedAt = process.hrtime.bigint();
    await workflow.signal("decide", "approve");
    const [verdict, heardAt] = await result;
    assert.equal(verdict, "approve");
    return heardAt - decidedAt;
  }),
);
await connection.close();
