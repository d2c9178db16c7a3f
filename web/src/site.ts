// The addresses of the site that the page came from.

/** The address of a path from the site's root, wherever the site is served. */
export function siteUrl(path: string): URL {
  const root = document.querySelector<HTMLMetaElement>('meta[name="warpglass"]')?.content ?? "";
  const url = new URL(root + path, location.href);
  // An export's pages are folders. Some hosts would add the slash, but lose the query.
  if (simulatorFolder() && /\/[^/.]+$/.test(url.pathname)) url.pathname += "/";
  return url;
}

/** The same, for a websocket. */
export function socketUrl(path: string): URL {
  const url = siteUrl(path);
  url.protocol = url.protocol.replace("http", "ws");
  return url;
}

/** Where an exported site has its simulator, from the root. A server's pages have none. */
export const simulatorFolder = (): string | undefined =>
  document.querySelector<HTMLMetaElement>('meta[name="warpglass"]')?.dataset.simulator;

export async function fetchJson<T>(url: URL): Promise<T> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response.json();
}
