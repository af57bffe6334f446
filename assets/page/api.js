// Requests to the wall, with this phone's token.

import { tr } from "./words.js";

const TOKEN_KEY = "parisians.token";

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the wall did not answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function isPaired() {
  return localStorage.getItem(TOKEN_KEY) !== null;
}

export function forgetToken() {
  localStorage.removeItem(TOKEN_KEY);
  window.dispatchEvent(new Event("unpaired"));
}

function authorization() {
  return `Bearer ${localStorage.getItem(TOKEN_KEY) || ""}`;
}

function noAnswer() {
  return new Refusal(tr("The map does not answer. Is it switched on, and is this phone on the same Wi-Fi?"), 0);
}

/**
 * @param {string} path
 * @param {number} status
 * @param {string} body
 */
function refusalOf(path, status, body) {
  if (status === 401 && path !== "pair") forgetToken();
  return new Refusal(body.startsWith("{") ? JSON.parse(body).error : noAnswer().message, status);
}

/**
 * @param {string} method
 * @param {string} path Under /api/.
 * @param {object} [body] Sent as JSON.
 */
export async function request(method, path, body) {
  const headers = { "Authorization": authorization(), "Content-Type": "application/json" };
  // A wall that is switched off never refuses the connection, so the wait needs an end.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 30000);
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
    signal: patience.signal,
  }).catch(() => null);
  clearTimeout(timer);
  if (!response) throw noAnswer();
  if (!response.ok) throw refusalOf(path, response.status, await response.text());
  return response;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  return (await request(method, path, body)).json();
}

/** @param {string} path */
export function get(path) {
  return call("GET", path);
}

/**
 * Has the browser keep what a route gives, as a file.
 * @param {string} path
 * @param {string} name
 */
export async function save(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request("GET", path)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * Sends a file as it is. Only XMLHttpRequest tells how far it has got.
 * @param {string} path
 * @param {File} file
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<any>}
 */
export function upload(path, file, onProgress = () => {}) {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("PUT", `/api/${path}`);
    sending.setRequestHeader("Authorization", authorization());
    sending.upload.onprogress = event => onProgress(event.loaded / event.total);
    sending.onerror = () => reject(noAnswer());
    sending.onload = () =>
      sending.status === 200
        ? resolve(JSON.parse(sending.responseText))
        : reject(refusalOf(path, sending.status, sending.responseText));
    sending.send(file);
  });
}

/** @param {string} code */
export async function pair(code) {
  const name = (navigator.userAgent.match(/iPhone|iPad|Android|Mac|Windows|Linux(?!; Android)/) || [""])[0];
  localStorage.setItem(TOKEN_KEY, (await call("POST", "pair", { code, name })).token);
}
