const serverAhead = Number(document.querySelector("main").dataset.now) - Date.now();

function timeLeft(seconds) {
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds % 60)}` : `${Math.floor(minutes / 60)} h ${two(minutes % 60)} min`;
}

function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const seconds = Math.max(0, Math.round((Date.parse(clock.dateTime) - Date.now() - serverAhead) / 1000));
    if (clock.textContent !== timeLeft(seconds)) clock.textContent = timeLeft(seconds);
    clock.classList.toggle("soon", seconds < 60);
  }
}

document.addEventListener("refreshed", tick);
setInterval(tick, 250);
tick();
