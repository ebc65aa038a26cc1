// JSON over HTTP. Both functions throw unless the answer is a success.

const GIVE_UP_AFTER = 15000;

export async function getJson(address, options = {}) {
  const signal = AbortSignal.timeout?.(GIVE_UP_AFTER);
  const response = await fetch(address, { signal, ...options });
  if (!response.ok) throw new Error(`${response.status} from ${address}`);
  return response.json();
}

export function postJson(address, fields = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const headers = { "X-CSRFToken": token, Accept: "application/json" };
  return getJson(address, { method: "POST", headers, body: new URLSearchParams(fields) });
}
