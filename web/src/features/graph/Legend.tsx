import { type NodeKind, outline } from "../common/outline";

const KINDS: [NodeKind, string, string][] = [
  ["function", "is-alive", "Function"],
  ["variable", "is-alive", "Variable"],
  ["alias", "is-alive", "Alias or ifunc"],
  ["type", "is-retained", "Type"],
  ["decl", "is-alive", "Decl"],
  ["fold", "is-plain", "Folded nodes: click to open"],
];

const STATUSES: [NodeKind, string, string][] = [
  ["function", "is-alive", "Alive or retained"],
  ["function", "is-alive declaration", "Only declared"],
  ["function", "is-removed", "Removed, dropped or merged"],
  ["type", "is-lost", "Lost, or freed while in use"],
  ["function", "is-alive changed", "Changed by the last switch"],
];

const EDGES = [
  ["edge-followed lit", "Chain to the selection"],
  ["edge-followed", "Followed"],
  ["edge-dead", "Held by something removed"],
  ["edge-unfollowed", "Not followed by the rules"],
  ["edge-cut", "Cut by you"],
  ["edge-dangling", "Dangling"],
];

export function Legend() {
  return (
    <div class="legend">
      <h3>Kinds</h3>
      {KINDS.map(([kind, look, text]) => (
        <NodeKey key={text} kind={kind} look={look} text={text} />
      ))}
      <h3>Status</h3>
      {STATUSES.map(([kind, look, text]) => (
        <NodeKey key={text} kind={kind} look={look} text={text} />
      ))}
      <h3>References</h3>
      {EDGES.map(([look, text]) => (
        <p key={text}>
          <svg viewBox="-24 -12 48 24" aria-hidden="true">
            <g class={`edge ${look}`}>
              <path class="edge-line" d="M-21 0H18" />
              <path class="edge-head" d="M22 0 14-3.6 14 3.6Z" />
            </g>
          </svg>
          {text}
        </p>
      ))}
      <h3>On a map</h3>
      <p>A box is a group, and its bar is its share of the program.</p>
      <p>An arrow says how much of a group comes in that way.</p>
    </div>
  );
}

function NodeKey({ kind, look, text }: { kind: NodeKind; look: string; text: string }) {
  const path = outline(kind, 38, 16);
  return (
    <p>
      <svg viewBox="-24 -12 48 24" aria-hidden="true">
        <g class={`node node-${kind} ${look}`}>
          <path class="node-halo" d={path} />
          <path class="node-body" d={path} />
          <text>ab</text>
        </g>
      </svg>
      {text}
    </p>
  );
}
