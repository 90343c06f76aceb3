description: The user's list of companies, with what all imported files say of each. It holds at every date.
group: events
grain: [company_id]
columns:
  company_id: {type: text}
  name: {type: text, required: true}
  domain: {type: text}
  website: {type: text}
  description: {type: text}
  sector: {type: text}
  country: {type: text}
  region: {type: text}
  city: {type: text}
  founded_on: {type: date}
  tracked_since: {type: date}
  former_names: {type: text_list}
  twitter: {type: text}
  bluesky: {type: text}
  mastodon: {type: text}
  registry_number: {type: text}
  is_tracked: {type: bool, required: true, description: False once the user has untracked it}
