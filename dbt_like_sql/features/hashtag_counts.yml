description: How often a company used each of the 500 hashtags that companies used most in the year before the snapshot.
group: features
feature_group: social
sparse: true
grain: [snapshot_date, company_id, token]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  token: {type: text, description: The hashtag}
  count: {type: int, min: 1, label: Uses of each of the top 500 hashtags, phrase: "used a common hashtag {value:.0f} times", paper: true}
