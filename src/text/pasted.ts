import { withScheme } from "../sources/address.js";

/** Keys and addresses hold no spaces, so any came from a wrapped line or an input method. */
export function unspaced(text: string): string {
  return text.replace(/^Bearer\s+/i, "").replace(/\s/g, "");
}

/** Providers' docs often show the address of the call, not of the endpoint. */
export function endpointIn(text: string): string | undefined {
  const address = withScheme(unspaced(text).replaceAll("。", "."));
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return undefined;
  return address.replace(/(\/chat\/completions|\/models)?\/*$/, "");
}
