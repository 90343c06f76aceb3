description: What an imported file says of a company. A company may have a row from each file.
timeless: true
columns:
  company_id: {type: text, required: true}
  name: {type: text}
  domain: {type: text, description: "The website's host, without www"}
  website: {type: text}
  description: {type: text}
  sector: {type: text}
  country: {type: text, description: ISO 3166 alpha-2}
  region: {type: text}
  city: {type: text}
  founded_on: {type: date}
  tracked_since: {type: date, description: When the user began to follow it}
  former_names: {type: text_list}
  twitter: {type: text, description: Handle on X}
  bluesky: {type: text}
  mastodon: {type: text}
  registry_number: {type: text, description: Its number in its country's register}
