description: >-
  What a company's own website showed on one day, live or in the Wayback Machine. It holds counts, and no person's name.
  A site that could not be read has no row here, and its status is in `source_runs`.
columns:
  company_id: {type: text, required: true}
  domain: {type: text, required: true}
  status:
    type: text
    required: true
    one_of: [ok, needs_javascript, parked]
    description: Only an `ok` reading has the values below
  pages: {type: int, min: 0, description: The pages read}
  description: {type: text, description: The site's one line on itself}
  country: {type: text, description: ISO 3166 alpha-2; null on a tie}
  registry_numbers: {type: text_list, description: "Each as country and number, such as `FR:123456782`"}
  team_count: {type: int, min: 0, description: People presented as its team; null if it presents none}
  team_linkedin_count: {type: int, min: 0, description: Those of them who link to LinkedIn}
  has_blog: {type: bool}
  blog_posts_last_year: {type: int, min: 0, description: Null if the posts' dates could not be read}
  open_jobs: {type: int, min: 0, description: Null if its list of jobs could not be read}
  facebook: {type: text}
  instagram: {type: text}
  linkedin: {type: text}
  youtube: {type: text}
  twitter: {type: text, description: Handle on X}
  github: {type: text}
  bluesky: {type: text}
  mastodon: {type: text, description: As user@server}
