// The Open button, dropped files, and a paste anywhere outside a text field.
import { element, onClick, takesText } from "../dom.ts";
import type { Workspace } from "../workspace.ts";

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function acceptDrops(workspace: Workspace): void {
  const hint = element("drop");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", () => (hint.hidden = true));
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation(); // The editor would insert the file's text as well.
    hint.hidden = true;
    void workspace.openFiles([...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("drop", drop, { capture: true });
}

export function setUpOpening(workspace: Workspace): void {
  const picker = element("files", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    void workspace.openFiles([...(picker.files ?? [])]);
    picker.value = ""; // So that the same file can be chosen again.
  });
  acceptDrops(workspace);

  addEventListener("paste", (event) => {
    if (event.defaultPrevented || takesText(event.target) || event.clipboardData === null) return;
    event.preventDefault();
    // Word processors put a picture of the text beside it.
    const text = event.clipboardData.getData("text/plain");
    void (text === "" ? workspace.openFiles([...event.clipboardData.files]) : workspace.openPaste(text));
  });
}
