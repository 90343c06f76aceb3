description: Doubtful links that count only once accepted. Export it, fill in `decision`, and import it as corrections.
group: events
grain: [review_id, company_id]
columns:
  decision: {type: text, description: "Empty: write accept or refuse"}
  kind: {type: text, required: true, one_of: [news_link, register_match]}
  company_name: {type: text}
  company_details: {type: text, description: "What the list says of the company: description, place or domain"}
  candidate: {type: text, required: true, description: The headline or register entry that may be about it}
  reason: {type: text, description: Why the link is in doubt}
  url: {type: text}
  known_on: {type: date}
  company_id: {type: text}
  review_id: {type: text, description: "Names the candidate, and is the same in every run"}
