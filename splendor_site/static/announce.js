// Counts an announcement's recipients again when they change. Without this script, Preview does.
"use strict";

{
  const count = document.getElementById("count");
  const form = count.closest("form");
  let latest = 0;

  // The query by which a link preselects the same recipients.
  const chosen = () => {
    const data = new FormData(form);
    const to = data.get("to");
    if (to === "members") return { members: data.getAll("members").join(" ") };
    const [tournament, division = ""] = to.split("-");
    return to === "roster" ? {} : { tournament, division };
  };

  form.addEventListener("change", async ({ target }) => {
    if (!["to", "members"].includes(target.name)) return;
    const request = ++latest;
    count.style.visibility = "hidden"; // It keeps its space, so nothing moves under a finger.
    const html = await fetch(`${form.action}?${new URLSearchParams(chosen())}`)
      .then((response) => response.text())
      .catch(() => "");
    if (request !== latest) return;
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("count");
    fresh?.querySelector("noscript")?.remove();
    count.replaceChildren(...(fresh?.childNodes ?? []));
    count.style.visibility = "";
  });
}
