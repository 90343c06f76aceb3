description: What a company's own website showed at its latest readings, if any is under two years old.
group: features
feature_group: team
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  site_country: {type: text, description: Stands in for a country that the user's list lacks}
  team_count: {type: int, min: 0, label: People on the team page, phrase: "{value:.0f} on its team page", paper: true}
  team_count_change:
    {type: int, label: Change in the team page in about a year, phrase: "{value:+.0f} on its team page in about a year"}
  team_linkedin_count:
    {type: int, min: 0, label: Team members who link to LinkedIn, phrase: "{value:.0f} of its team on LinkedIn"}
  open_jobs: {type: int, min: 0, label: Open jobs, phrase: "{value:.0f} open jobs"}
  open_jobs_change: {type: int, label: Change in open jobs in about a year, phrase: "{value:+.0f} open jobs in about a year"}
  site_is_parked:
    {type: bool, feature_group: web, label: Website is parked, phrase: "its website is parked|its website is up"}
  blog_posts_last_year:
    {type: int, min: 0, feature_group: web, label: Blog posts in the last year, phrase: "{value:.0f} blog posts in a year"}
  blog_posts_last_year_change:
    type: int
    feature_group: web
    label: Change in yearly blog posts
    phrase: "{value:+.0f} blog posts against the year before"
  has_blog: {type: bool, feature_group: social, label: Has a blog, phrase: "has a blog|has no blog", paper: true}
  has_facebook:
    {type: bool, feature_group: social, label: On Facebook, phrase: "is on Facebook|links to no Facebook account", paper: true}
  has_instagram:
    {type: bool, feature_group: social, label: On Instagram, phrase: "is on Instagram|links to no Instagram account", paper: true}
  has_linkedin:
    {type: bool, feature_group: social, label: On LinkedIn, phrase: "is on LinkedIn|links to no LinkedIn account", paper: true}
  has_youtube:
    {type: bool, feature_group: social, label: On YouTube, phrase: "is on YouTube|links to no YouTube account", paper: true}
  has_twitter:
    {type: bool, feature_group: social, label: On X, phrase: "is on X|links to no X account", paper: true}
  has_github:
    {type: bool, feature_group: social, label: On GitHub, phrase: "is on GitHub|links to no GitHub account"}
  has_bluesky:
    {type: bool, feature_group: social, label: On Bluesky, phrase: "is on Bluesky|links to no Bluesky account"}
  has_mastodon:
    {type: bool, feature_group: social, label: On Mastodon, phrase: "is on Mastodon|links to no Mastodon account"}
