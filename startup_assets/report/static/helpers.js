const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("settings").textContent);
const count = (number) => number.toLocaleString("en-US");

// Everything that the page shows is built here, where strings can only become text nodes.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function percent(share) {
  if (share === null) return "–";
  return share < 0.01 ? "<1%" : share > 0.99 ? ">99%" : `${Math.round(share * 100)}%`;
}

function bar(share, className = "bar") {
  return element("span", { className }, element("i", { style: `width: ${(share * 100).toFixed(1)}%` }));
}

function companyLink({ company_id, name }) {
  return element("a", { className: "company", href: `#company=${encodeURIComponent(company_id)}` }, name);
}

// Data and libraries are in the file as gzip in base64, and are unpacked when first needed.
function unpacked(id, type) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": type } });
}

const unpackData = (id) => unpacked(id, "application/json").json();
const unpackScript = async (id) => URL.createObjectURL(await unpacked(id, "text/javascript").blob());
