// The programs that the page's address can bring. Each is taken out of it, as a reload must keep the edits made since.

import { find, setText } from "../dom";
import { askedExample } from "../program/example";
import { unpack } from "../program/files";
import { fromFragment, isLink, type Shared } from "../program/link";
import type { SourceFile } from "../run/types";

function notify(text: string): undefined {
  setText(find(document, "#link-notice"), text);
}

/** An explanation's program. */
export async function takeExample(): Promise<SourceFile[] | undefined> {
  const example = await askedExample().catch((error: Error) => notify(error.message));
  if (!example) return undefined;
  history.replaceState(null, "", location.pathname);
  return unpack(example);
}

/** A link's program, with its input and its picture. */
export async function takeLink(): Promise<Shared | undefined> {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return undefined;
  history.replaceState(null, "", pathname + search);
  notify("");
  return fromFragment(hash).catch((error: Error) => notify(error.message));
}
