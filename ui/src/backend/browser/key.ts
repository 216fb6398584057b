// This browser's own approver key. Not even the page can read its private half.

import { fromBase64, toBase64 } from "./base64";

const STORE = "keys";
/** Every browser has this curve, and not all have Ed25519. */
const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

let own: { privateKey: CryptoKey; point: string } | undefined;

/** Each person has their own, in case two use one browser. Where none can be kept, there is none. */
export async function loadKey(person: string): Promise<void> {
  const opening = indexedDB.open("baton");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await done(opening);
  const store = () => database.transaction(STORE, "readwrite").objectStore(STORE);
  const stored = () => done<CryptoKeyPair | undefined>(store().get(person));
  if (!(await stored())) {
    const pair = await crypto.subtle.generateKey(ALGORITHM, false, ["sign"]);
    // If another tab was quicker, its key stays.
    await done(store().add(pair, person)).catch(() => {});
  }
  const pair = await stored();
  if (!pair) return;
  own = {
    privateKey: pair.privateKey,
    point: toBase64(await crypto.subtle.exportKey("raw", pair.publicKey)),
  };
}

export function publicKey(): string | undefined {
  return own?.point;
}

export async function sign(challenge: string): Promise<string> {
  // A browser may otherwise clear the key to make room.
  void navigator.storage?.persist?.();
  return own ? toBase64(await crypto.subtle.sign(ALGORITHM, own.privateKey, fromBase64(challenge))) : "";
}

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
