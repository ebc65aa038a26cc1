// JSON over HTTP. Both functions throw unless the answer is a success.

const GIVE_UP_AFTER = 15000;

export async function getJson(address, options = {}) {
  const signal = AbortSignal.timeout?.(GIVE_UP_AFTER);
  const response = await fetch(address, { signal, ...options });
  if (!response.ok) throw new Error(`${response.status} from ${address}`);
  return response.json();
}

export function postJson(address) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  return getJson(address, { method: "POST", headers: { "X-CSRFToken": token } });
}
