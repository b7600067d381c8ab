import { useState } from "react";
import { createRoot } from "react-dom/client";

function App() {
  const [form, setForm] = useState({ name: "", pin: "", day: "", level: "1", size: "s", agree: false });
  const [crew, setCrew] = useState(["Cook", "Bosun", "Mate"]);
  const bind = (name: keyof typeof form, clean = (value: string) => value) => ({
    "aria-label": name,
    value: String(form[name]),
    onChange: ({ target }: { target: { value: string } }) => setForm({ ...form, [name]: clean(target.value) }),
  });
  return (
    <main>
      <input {...bind("name")} />
      <input {...bind("pin", (value) => value.replace(/\D/g, ""))} />
      <input type="date" {...bind("day")} />
      <input type="range" max={10} {...bind("level")} />
      <select {...bind("size")}>
        <option value="s">Small</option>
        <option value="l">Large</option>
      </select>
      <input
        type="checkbox"
        aria-label="agree"
        checked={form.agree}
        onChange={() => setForm({ ...form, agree: !form.agree })}
      />
      <p>State: {Object.values(form).join("/")}</p>
      {crew.map((role, index) => (
        <div key={index}>
          <span>{role}</span>
          <button type="button" onClick={() => setCrew(crew.toSpliced(index, 1))}>
            Dismiss
          </button>
        </div>
      ))}
      {/* biome-ignore lint/a11y: a click handler with no role is the point. */}
      <div onClick={() => setForm({ ...form, name: "tile" })}>Plain tile</div>
    </main>
  );
}

createRoot(document.body.appendChild(document.createElement("div"))).render(<App />);
