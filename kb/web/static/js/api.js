// Calls to the JSON API.

import { learnNames } from "./format.js";
import { askForToken } from "./token.js";

export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function queryString(parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  const written = String(new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")));
  return written && `?${written}`;
}

export async function request(method, path, { parameters, body, signal } = {}) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  if (localStorage.token) headers.Authorization = `Bearer ${localStorage.token}`;
  let response;
  try {
    const sent = isFile ? body : JSON.stringify(body);
    response = await fetch(`/api${path}${queryString(parameters)}`, { method, headers, body: sent, signal });
  } catch (error) {
    throw signal?.aborted ? error : new Failure("The server does not answer. Is `yamtg serve` still running?", 0);
  }
  if (response.status === 401) {
    await askForToken();
    return request(method, path, { parameters, body, signal });
  }
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Failure(said.error ?? `The server answered ${response.status}.`, response.status);
}

const json = async (...call) => (await request(...call)).json();
export const get = (path, parameters, signal) => json("GET", path, { parameters, signal });
export const post = (path, body, parameters) => json("POST", path, { body, parameters });
export const remove = (path, parameters) => json("DELETE", path, { parameters });

export const terminologyPath = (name, rest = "") => `/terminologies/${encodeURIComponent(name)}${rest}`;

/** What changes only with a build is asked for once. */
function once(load) {
  let loading;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
}

export const languages = once(async () => {
  const found = await get("/languages");
  learnNames(found);
  return found;
});
export const sources = once(async () => new Map((await get("/sources")).map((source) => [source.name, source])));
export const overview = once(() => get("/overview"));
