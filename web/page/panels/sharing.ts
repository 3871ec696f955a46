// The Share button. The link is also shown, since a browser may refuse to copy it.
import { say } from "../appearance.ts";
import { element, onClick, onPopover } from "../dom.ts";
import type { Workspace } from "../workspace.ts";

const longestChatMessage = 2000;

export function setUpSharing(workspace: Workspace): void {
  const field = element("link", HTMLInputElement);
  const button = element("copy", HTMLButtonElement);
  const note = element("sharing-note");

  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = say("page.copied");
    } catch {
      field.focus();
    }
  };

  onClick("copy", copy);
  onPopover("sharing", "open", async () => {
    field.value = "";
    button.textContent = say("page.copy");
    button.disabled = true;
    note.textContent = say("page.share_working");
    try {
      field.value = await workspace.link();
    } catch (error) {
      note.textContent = error instanceof Error ? error.message : "";
      return;
    }
    note.textContent = field.value.length > longestChatMessage ? say("page.share_long", field.value.length) : "";
    button.disabled = false;
    await copy();
  });
}
