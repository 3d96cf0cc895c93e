import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

/** A stretch of running text with a look of its own. */
export interface Run {
  readonly text: string;
  readonly classes: string;
  /** Its place in a passage, for `positionClicked`. */
  readonly position?: number;
  readonly title?: string;
}

interface Drawn {
  readonly space: Text;
  readonly span: HTMLElement;
  readonly letters: Text;
  run?: Run;
}

function append(parent: Element): Drawn {
  const drawn = { space: new Text(), span: document.createElement("span"), letters: new Text() };
  drawn.span.append(drawn.letters);
  parent.append(drawn.space, drawn.span);
  return drawn;
}

const spaceBefore = (text = "") => (/^ \S/.test(text) ? " " : "");

function redraw({ space, span, letters, run: before }: Drawn, run: Run): void {
  const set = (attribute: string, key: keyof Run) => {
    if (run[key] === before?.[key]) return;
    if (run[key] === undefined) span.removeAttribute(attribute);
    else span.setAttribute(attribute, String(run[key]));
  };
  set("class", "classes");
  set("data-position", "position");
  set("title", "title");
  if (run.text === before?.text) return;
  const gap = spaceBefore(run.text);
  if (gap !== spaceBefore(before?.text)) space.data = gap;
  letters.data = run.text.slice(gap.length);
}

/**
 * Fills an element with a span for each run, as in `<p ${runs(list)}></p>`. A leading space stays
 * outside its span. A slider rewrites most runs, and this reuses their nodes where templates would not.
 */
export const runs = directive(
  class extends Directive {
    readonly #drawn: Drawn[] = [];

    render(_runs: readonly Run[]) {
      return noChange;
    }

    override update({ element }: ElementPart, [runs]: [readonly Run[]]) {
      for (const { space, span } of this.#drawn.splice(runs.length)) {
        space.remove();
        span.remove();
      }
      runs.forEach((run, index) => {
        this.#drawn[index] ??= append(element);
        redraw(this.#drawn[index], run);
        this.#drawn[index].run = run;
      });
      return noChange;
    }
  },
);
