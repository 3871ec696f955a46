// The summary in the header, and behind it the assumptions, the start, the initial values and the warnings.
import { say, type Key } from "../appearance.ts";
import { create, element, onClick, onPopover } from "../dom.ts";
import type { Assumption, Description, Diagnostic } from "../engine.ts";
import { problemItem } from "../notices.ts";
import type { Workspace } from "../workspace.ts";

function counted(count: number, one: Key, many: Key): string[] {
  if (count === 0) return [];
  return [count === 1 ? say(one) : say(many, count)];
}

function showSummary({ runs, machine, form, assumptions, diagnostics }: Description): void {
  const details = [
    form,
    ...counted(assumptions.length, "page.assumption", "page.assumptions"),
    ...counted(diagnostics.length, "page.warning", "page.warnings"),
  ];
  element("summary-machine").textContent = runs ? machine.toUpperCase() : say("page.has_errors");
  element("summary-rest").textContent = runs ? details.map((detail) => `· ${detail}`).join(" ") : "";
  element("summary").className = runs ? (diagnostics.length === 0 ? "" : "warning") : "error";
}

/** The start can be chosen even where the reader had nothing to guess. */
function withEntry({ assumptions, entry }: Description): Assumption[] {
  if (assumptions.some(({ key }) => key === "entry")) return assumptions;
  const label = say("page.entry");
  return [
    ...assumptions,
    { key: "entry", value: entry, choices: [], label, reason: say("page.entry_hint"), overridden: false },
  ];
}

function assumptionRow(
  { key, value, choices, label, reason, overridden }: Assumption,
  choose: (value: string) => void,
): HTMLElement {
  const field =
    choices.length === 0
      ? create("input", { spellcheck: false, autocapitalize: "off" })
      : create("select", {}, ...choices.map((choice) => create("option", { value: choice }, choice)));
  field.name = key;
  field.value = value;
  field.onchange = () => choose(field.value.trim());
  const note = create("small", {}, overridden ? say("page.your_choice") : reason);
  return create("label", { className: "option" }, create("b", {}, label), field, note);
}

export function setUpOptions(workspace: Workspace): void {
  const { app } = workspace;
  const values = element("set", HTMLTextAreaElement);
  const list = element("assumptions");
  let refused = false;

  const showProblems = (problems: Diagnostic[]) => {
    element("options-problems").replaceChildren(...problems.map((problem) => problemItem(problem)));
  };
  const show = () => {
    const description = app.describe();
    const focused = document.activeElement?.getAttribute("name");
    const row = (assumption: Assumption) =>
      assumptionRow(assumption, (value) => {
        attempt(() => app.assume(assumption.key, value));
      });
    list.replaceChildren(...withEntry(description).map(row));
    if (focused) list.querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)?.focus();
    values.value = description.set.join("\n");
    element("options-reset").hidden = !description.hasOptions;
    showProblems(description.diagnostics);
    refused = false;
  };
  const attempt = (change: () => Diagnostic[]) => {
    const errors = workspace.change(change);
    refused = errors.length !== 0;
    // Not at once: a field's change comes in the midst of moving the focus, which rebuilding the list would lose.
    if (refused) showProblems(errors);
    else setTimeout(show);
  };

  workspace.changed.listen(() => showSummary(app.describe()));
  onPopover("options", "open", show);
  values.addEventListener("change", () => {
    attempt(() =>
      app.assign(
        values.value
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
      ),
    );
  });
  onClick("options-reset", () => attempt(() => app.resetOptions()));
  onClick("options-apply", () => {
    if (!refused) element("options").hidePopover();
  });
}
