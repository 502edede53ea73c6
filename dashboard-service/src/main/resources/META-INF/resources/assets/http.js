// The header makes an expired sign-in answer 499, not a redirect that a script could not follow.
const SIGNED_OUT = [401, 499];

async function send(method, url, body) {
  const response = await fetch(url, { method, body, headers: { "X-Requested-With": "JavaScript" } });
  if (SIGNED_OUT.includes(response.status)) location.reload();
  return response;
}

export async function loadPage(url) {
  const response = await send("GET", url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Calls the operator API for a form, and shows a refusal in it. Gives { answer } or { problem }.
export async function callApi(form, method, url, body, read = (response) => response.json()) {
  const buttons = [...form.querySelectorAll("button:enabled")];
  buttons.forEach((button) => (button.disabled = true));
  let result;
  try {
    const response = await send(method, url, body);
    result = response.ok ? { answer: await read(response) } : { problem: await response.json() };
  } catch {
    result = { problem: { detail: "No answer came, so this may not have been recorded." } };
  }
  buttons.forEach((button) => (button.disabled = false));
  form.querySelector(".error").textContent = result.problem?.detail ?? "";
  return result;
}

// The same for an answer in JSON Lines. Gives the last line, unless it was refused.
export async function streamApi(form, url, body, onLine) {
  const { answer } = await callApi(form, "POST", url, body, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let last = {};
    for (let rest = "", part; !(part = await reader.read()).done; ) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop();
      for (const line of lines) onLine((last = JSON.parse(line)));
    }
    return last;
  });
  return answer;
}
