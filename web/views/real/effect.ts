import { html, nothing } from "lit";
import { count, counted, inSentence } from "../../parts/format.ts";
import { modelName } from "../../parts/model.ts";
import { passageText } from "../../parts/passage.ts";
import { restarted } from "../../scene/edits.ts";
import { choiceAt, passageOf } from "../../scene/playback.ts";
import { stageType } from "../../scene/slots.ts";
import type { Host } from "../view.ts";

/** What the scene's settings make its model write, and which stages narrow its first choice. */
export function effect({ dice, scene, source }: Host) {
  if (scene.source.kind !== "model") return nothing;
  const staging = { dice, source, scene: restarted(scene) };
  const passage = passageOf(staging);
  const choice = choiceAt(staging, 0);
  if (!choice) return nothing;

  const cuts = choice.steps.flatMap(({ stage, kept }, at) =>
    kept < (choice.steps[at - 1]?.kept ?? choice.size)
      ? `${inSentence(stageType(dice, stage.type).label)} leaves ${count(kept)}`
      : [],
  );
  const loops = passage.tokens.some(({ looped }) => looped);
  return html`<h2>What they make the small model write <small>${modelName(scene.source)}</small></h2>
    <p class="passage" role="group" aria-label="Sample" dir="auto" ${passageText({ source, passage })}></p>
    <p>
      Of ${counted(choice.size, "token")} that could come first, ${cuts.join(", then ") || "none is cut"}.
      ${loops ? "The text loops. A higher temperature, a looser cut or a penalty on repeats gives it a way out." : nothing}
    </p>`;
}
