/* global byId, make, call, tell, act, rowButton */
/* exported loadPermissions */
"use strict";

// The controls that the user has said to "always allow". They are added by voice, and removed here.

let shownPermissions;

function permissionRow(permission, note) {
  const { site, control, page, model } = permission;
  const place = ` on ${site}${page}${model ? ", also when a model chooses it" : ""}`;
  const remove = rowButton("Remove", `${control}${place}`, () =>
    act(remove, note, async () => {
      await call("permissions/remove", { permission });
      await loadPermissions();
      byId("permissions").focus();
      tell(note, `cdpagent will ask again about ${control} on ${site}.`, "good");
    }),
  );
  return make("li", {}, make("span", {}, make("b", {}, control), place), remove);
}

async function loadPermissions() {
  const [rows, empty, note] = ["ul", ".empty", ".note"].map((one) => byId("permissions").querySelector(one));
  try {
    const { permissions } = await call("permissions");
    if (JSON.stringify(permissions) === shownPermissions) return; // new rows would take the focus away
    shownPermissions = JSON.stringify(permissions);
    rows.replaceChildren(...permissions.map((one) => permissionRow(one, note)));
    rows.hidden = !permissions.length;
    empty.hidden = permissions.length > 0;
  } catch (error) {
    tell(note, error.message, "bad");
  }
}
