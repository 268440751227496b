// A newcomer's own name goes into a cookie, so that it counts whichever way they join: by a tap, the builder or a sheet.

const input = document.getElementById("player_name");
const keep = () => (document.cookie = `${input.name}=${encodeURIComponent(input.value)}; samesite=lax`);

if (input) {
  input.addEventListener("input", keep);
  keep();
}
