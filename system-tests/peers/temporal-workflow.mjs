import { condition, defineSignal, setHandler } from "@temporalio/workflow";

export async function approval() {
  let verdict;
  setHandler(defineSignal("decide"), (given) => void (verdict = given));
  await condition(() => verdict !== undefined, "10 minutes");
  return verdict ?? "expired";
}
