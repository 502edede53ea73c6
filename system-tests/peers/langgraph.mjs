// An approval in LangGraph: run until interrupt(), then resume. In process, with checkpoints in PostgreSQL.
import assert from "node:assert";
import { randomUUID } from "node:crypto";
import { Annotation, Command, START, StateGraph, interrupt } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { repeat } from "./timing.mjs";

const checkpointer = PostgresSaver.fromConnString(process.env.POSTGRES_URL);
await checkpointer.setup();
const graph = new StateGraph(Annotation.Root({ call: Annotation(), verdict: Annotation() }))
  .addNode("review", ({ call }) => ({ verdict: interrupt(call) }))
  .addEdge(START, "review")
  .compile({ checkpointer });

await repeat(64, async () => {
  const startedAt = process.hrtime.bigint();
  // Its fastest mode that still stores the pause and the ending.
  const thread = { configurable: { thread_id: randomUUID() }, durability: "exit" };
  assert((await graph.invoke({ call: { tool: "reviewed", params: { n: String(startedAt) } } }, thread)).__interrupt__);
  assert.equal((await graph.invoke(new Command({ resume: "approve" }), thread)).verdict, "approve");
  return process.hrtime.bigint() - startedAt;
});
await checkpointer.end();
