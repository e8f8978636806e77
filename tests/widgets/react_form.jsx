import { useState } from "react";
import { createRoot } from "react-dom/client";
import Select from "react-select";

const options = (...labels) => labels.map((label) => ({ label, value: label }));

function Form() {
  const [form, setForm] = useState({ name: "old", rows: ["Tea", "Jam"], opened: false });
  const set = (key, value) => setForm((before) => ({ ...before, [key]: value }));
  const bind = (key) => ({ value: form[key] ?? "", onChange: (e) => set(key, e.target.value) });
  window.form = form;
  return (
    <main>
      <label>Name <input {...bind("name")} /></label>
      <label>Frozen <input value="ice" onChange={() => {}} /></label>
      <label>Day <input type="date" {...bind("day")} /></label>
      <label>Size <select {...bind("size")}><option>S</option><option>M</option></select></label>
      <Select aria-label="Fruit" options={options("Apple", "Pineapple", "Pear")}
        onChange={(one) => set("fruit", one.value)} />
      <Select aria-label="Colours" isMulti options={options("Red", "Green", "Blue")}
        onChange={(all) => set("colours", all.map((one) => one.value))} />
      <Select aria-label="Speed" isSearchable={false} options={options("Slow", "Fast")}
        onChange={(one) => set("speed", one.value)} />
      <div onClick={() => set("opened", true)}>{form.opened ? "Opened" : "Plain div"}</div>
      <ul>
        {form.rows.map((row, index) => (
          <li key={index}>
            {row} <button onClick={() => set("rows", form.rows.filter((one) => one !== row))}>Drop</button>
          </li>
        ))}
      </ul>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Form />);
