// What the markup declares of a press, and which fields hold typing that is not yet saved.
/* global attribute, focusedElement, hasListener, matching, takesTyping, typedText */
/* exported effectOf, hasEdits, noteSaved, riskStates */

const SENDS = ["post", "put", "patch", "delete"];
const DANGER_CLASS = /(^|[\s_-])(danger|destructive)/i;
const FEW_FIELDS = 12;
const TOUCHED = ":is(textarea,input):is(:user-valid,:user-invalid)";

// What each field held before it was typed in, or when it was last saved.
const baselines = new Map();
const formNumbers = new WeakMap();
let formCount = 0;

const asEffect = (method) => (method === "delete" ? method : SENDS.includes(method) ? "post" : null);

// As Rails, Turbo and htmx write it.
function declaredMethod(el) {
  const named = attribute(el, "data-method") || attribute(el, "data-turbo-method");
  return asEffect(named.toLowerCase() || SENDS.find((one) => el.hasAttribute(`hx-${one}`)));
}

// Attributes, because a field named "method" or "action" hides the form's property.
function formEffect(el) {
  const { form } = el;
  const action = attribute(el, "formaction") || attribute(form, "action");
  const method = (attribute(el, "formmethod") || attribute(form, "method")).toLowerCase();
  const override = method === "post" && el.type === "submit" && form.querySelector("input[name=_method]")?.value.toLowerCase();
  // A form that names no method and no address is a script's.
  const gets = method === "get" || (!method && /^(?!#|javascript:)./i.test(action));
  const effect = declaredMethod(form) ?? asEffect(override) ?? asEffect(method) ?? (gets ? "get" : null);
  return { action, effect, request: effect && el.type === "submit" ? requestOf(el, action) : null };
}

// A number that is the same for two buttons that send the same, as at a page's top and bottom.
function requestOf(el, action) {
  // A field may be named "length", and so hide the form's own.
  const isSmall = Reflect.get(HTMLFormElement.prototype, "length", el.form) < FEW_FIELDS;
  const fields = isSmall ? Element.prototype.querySelectorAll.call(el.form, "input:not([type=submit]),select,textarea") : [];
  const isFixed = isSmall && [...fields].every((one) => one.type === "hidden");
  if (!formNumbers.has(el.form)) formNumbers.set(el.form, ++formCount);
  const sent = isFixed ? [...fields].map((one) => `${one.name}=${one.value}`) : formNumbers.get(el.form);
  const button = [...el.attributes].map((one) => `${one.name}=${one.value}`);
  return String([...`${location.href} ${action} ${el.textContent.trim()} ${button} ${sent}`].reduce((sum, one) => (sum * 131 + one.codePointAt(0)) % 2 ** 45, 0));
}

function linkEffect(el) {
  const href = attribute(el, "href").trim();
  const targeted = href.length > 1 && href.startsWith("#") && el.getRootNode().getElementById?.(href.slice(1));
  if (/^(#!?|javascript:.*)?$/is.test(href) || /return false|preventDefault/.test(attribute(el, "onclick"))) return "script";
  if (href.startsWith("#") && !/^#!?\//.test(href)) return targeted || !hasListener(el) ? "jump" : "script";
  return el.target === "_blank" || el.hasAttribute("download") || !/^(https?|file):/.test(el.protocol) ? "open" : "get";
}

function effectOf(el, states) {
  const declared = declaredMethod(el);
  if (declared) return { effect: declared };
  if (el.matches(":any-link")) return { effect: linkEffect(el) };
  if (el.localName === "summary") return { effect: "disclose" };
  if (el.form && el.type === "reset") return { effect: "reset" };
  if (states.includes("submit") || (el.form && states.includes("editable"))) return formEffect(el);
  return el.hasAttribute("aria-pressed") ? { effect: "toggle" } : null;
}

// Typing from before this script ran is known only as far as the browser kept note of it.
function isEdited(el) {
  const text = typedText(el);
  if (!text?.trim()) return false;
  if (baselines.has(el)) return text !== baselines.get(el);
  return !el.isContentEditable && (el.matches(TOUCHED) || (el === focusedElement() && text !== el.defaultValue));
}

function editedFields() {
  for (const el of baselines.keys()) if (!el.isConnected) baselines.delete(el);
  const fields = new Set([...baselines.keys(), ...matching("input:not([type=hidden]),textarea,select", Infinity).filter((el) => el.matches(TOUCHED)), focusedElement()]);
  return [...fields].filter((el) => el && takesTyping(el) && isEdited(el));
}

const hasEdits = () => editedFields().length > 0;

function noteSaved() {
  for (const el of editedFields()) baselines.set(el, typedText(el));
}

function riskStates(el, states) {
  if (states.includes("editable")) return isEdited(el) ? ["edited"] : [];
  return [
    ...(DANGER_CLASS.test(attribute(el, "class")) ? ["danger"] : []),
    ...(el.closest("[role=alertdialog]") ? ["alerted"] : []),
    ...(el.localName === "a" && hasListener(el) ? ["listened"] : []),
  ];
}

addEventListener("beforeinput", (event) => {
  const el = event.composedPath()[0];
  if (event.isTrusted && el.localName && takesTyping(el) && !baselines.has(el)) {
    baselines.set(el, isEdited(el) ? "" : typedText(el));
  }
}, true);
addEventListener("submit", (event) => {
  for (const el of editedFields()) if (el.form === event.target) baselines.set(el, typedText(el));
}, true);
