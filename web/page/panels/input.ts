// The field for a program's input, which lies where the output view leaves room for it.
import { element, onClick } from "../dom.ts";
import type { Workspace } from "../workspace.ts";

export function setUpInput({ app, screen }: Workspace): void {
  const form = element("input", HTMLFormElement);
  const field = element("input-text", HTMLTextAreaElement);

  const give = (text: string, last: boolean) => {
    field.value = "";
    app.giveInput(text, last);
    screen.scheduler.wake();
  };

  screen.drawn.listen(() => {
    const area = screen.area("input");
    if (area) screen.lay(form, area);
    if (form.hidden === !area) return;
    if (!area && form.contains(document.activeElement)) screen.focus();
    form.hidden = !area;
    if (area && document.activeElement === screen.canvas) field.focus();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    give(`${field.value}\n`, false);
    field.focus();
  });
  onClick("input-end", () => give(field.value, true));

  field.addEventListener("keydown", (event) => {
    // The Enter that ends a Korean syllable is not the one that sends the line.
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) form.requestSubmit();
    else if (event.code === "KeyD" && event.ctrlKey) give(field.value, true);
    else if (event.key === "Escape" || (event.key === "ArrowLeft" && field.value === "")) {
      app.withdrawInput();
      screen.focus();
      screen.scheduler.wake();
      // The field took the focus unasked, so a key that was meant to step back still does.
      if (event.key === "ArrowLeft") screen.canvas.dispatchEvent(new KeyboardEvent("keydown", event));
    } else return;
    event.preventDefault();
  });
}
