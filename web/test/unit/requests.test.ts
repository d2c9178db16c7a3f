import { expect, test } from "@playwright/test";
import { Requests } from "../../src/run/requests";

test("each request ends once, and only those still wanted start over", () => {
  const [requests, heard] = [new Requests(), [] as string[]];
  const add = (name: string, sent: boolean) =>
    Object.assign(
      requests.add({ type: "compile", program: { sources: [] } }, ({ type }) => heard.push(`${name} ${type}`)),
      { sent },
    );
  const [waiting, cancelled, wanted] = [add("waiting", false), add("cancelled", true), add("wanted", true)];
  expect([waiting, cancelled, cancelled].map(({ id }) => requests.cancel(id))).toEqual([
    undefined,
    JSON.stringify({ type: "cancel", id: cancelled.id }),
    undefined,
  ]);
  expect(requests.startOver()).toEqual([{ ...wanted, sent: false }]);
  for (const { id } of [waiting, cancelled, wanted, wanted]) requests.fail(id, "offline", "");
  expect(heard).toEqual(["waiting done", "cancelled done", "wanted reconnecting", "wanted error"]);
});
