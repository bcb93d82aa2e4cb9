// A browser plays an animated image once for each address, so a film gets a new address to play again.
const films = new Map();

function rewind(film) {
  if (!films.has(film)) {
    const bytes = Uint8Array.from(atob(film.src.split(",")[1]), (letter) => letter.charCodeAt(0));
    films.set(film, new Blob([bytes], { type: "image/webp" }));
  }
  URL.revokeObjectURL(film.src);
  film.onload = () => {
    film.style.animationName = "none";
    film.getBoundingClientRect(); // makes the browser notice, so that the wait to give way starts afresh
    film.style.animationName = "";
  };
  film.src = URL.createObjectURL(films.get(film));
}

for (const button of document.querySelectorAll("details button")) {
  const answer = button.closest("details");
  const its = answer.querySelectorAll(".film");
  button.hidden = !its.length;
  answer.addEventListener("toggle", () => answer.open && its.forEach(rewind));
  button.addEventListener("click", () => {
    its.forEach((film) => film.classList.add("asked-for"));
    its.forEach(rewind);
    answer.querySelector(".panes").scrollIntoView({ block: "nearest" });
  });
}
