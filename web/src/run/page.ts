// Chooses where the page's programs run: on the server, or in an exported site's own simulator.

import { simulatorFolder, siteUrl } from "../site";
import type { Runner } from "./runner";
import { SocketRunner } from "./socket";
import { WorkerRunner } from "./worker";

let shared: SocketRunner | WorkerRunner | undefined;

/** The page has one, which starts when it is first asked for. */
export function pageRunner(): Runner {
  const folder = simulatorFolder();
  shared ??= folder ? new WorkerRunner(siteUrl(""), folder) : new SocketRunner();
  return shared;
}

/** Settles once the page is no longer fetching a simulator. */
export const simulatorFetched = async (): Promise<void> =>
  shared instanceof WorkerRunner ? shared.fetched : undefined;
