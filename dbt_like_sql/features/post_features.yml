description: A company's posts and audience on X, Bluesky and Mastodon together, and the stories about it on Hacker News.
group: features
feature_group: social
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  posts_last_year: {type: int, min: 0, label: Posts in the last year, phrase: "{value:.0f} posts in the last year"}
  posts_last_quarter: {type: int, min: 0, label: Posts in the last three months, phrase: "{value:.0f} posts in the last three months"}
  posting_trend: {type: float, min: 0, label: Posts in the last three months against the three before, phrase: "posts at {times} its rate of a quarter ago", par: 1}
  days_since_post: {type: int, min: 0, label: Days since the last post, phrase: "{value:.0f} days since its last post"}
  mean_likes_last_year: {type: float, min: 0, label: Mean likes in the last year, phrase: "its posts average {value:.0f} likes"}
  users_mentioned: {type: int, min: 0, label: Users whom it mentioned in the last year, phrase: "mentioned {value:.0f} users in the last year", paper: true}
  users_mentioning: {type: int, min: 0, label: Users who mentioned it in the last year, phrase: "{value:.0f} users mentioned it in the last year", paper: true}
  followers: {type: int, min: 0, label: Followers, phrase: "{value:,.0f} followers"}
  x_mentions_last_month: {type: int, min: 0, label: Mentions on X in the last 30 days, phrase: "{value:,.0f} mentions on X in the last month"}
  hn_stories_last_year: {type: int, min: 0, feature_group: web, label: Hacker News stories in the last year, phrase: "{value:.0f} stories on Hacker News in the last year"}
  hn_stories_last_quarter: {type: int, min: 0, feature_group: web, label: Hacker News stories in the last three months, phrase: "{value:.0f} stories on Hacker News in the last three months"}
  hn_max_points: {type: int, min: 0, feature_group: web, label: Points of its best Hacker News story in the last year, phrase: "its best story on Hacker News got {value:.0f} points"}
  posts_month_1: {type: int, min: 0, label: Posts in the last month, phrase: "{value:.0f} posts in the last month", paper: true}
  posts_month_2: {type: int, min: 0, label: Posts 2 months ago, phrase: "{value:.0f} posts 2 months ago", paper: true}
  posts_month_3: {type: int, min: 0, label: Posts 3 months ago, phrase: "{value:.0f} posts 3 months ago", paper: true}
  posts_month_4: {type: int, min: 0, label: Posts 4 months ago, phrase: "{value:.0f} posts 4 months ago", paper: true}
  posts_month_5: {type: int, min: 0, label: Posts 5 months ago, phrase: "{value:.0f} posts 5 months ago", paper: true}
  posts_month_6: {type: int, min: 0, label: Posts 6 months ago, phrase: "{value:.0f} posts 6 months ago", paper: true}
  posts_month_7: {type: int, min: 0, label: Posts 7 months ago, phrase: "{value:.0f} posts 7 months ago", paper: true}
  posts_month_8: {type: int, min: 0, label: Posts 8 months ago, phrase: "{value:.0f} posts 8 months ago", paper: true}
  posts_month_9: {type: int, min: 0, label: Posts 9 months ago, phrase: "{value:.0f} posts 9 months ago", paper: true}
  posts_month_10: {type: int, min: 0, label: Posts 10 months ago, phrase: "{value:.0f} posts 10 months ago", paper: true}
  posts_month_11: {type: int, min: 0, label: Posts 11 months ago, phrase: "{value:.0f} posts 11 months ago", paper: true}
  posts_month_12: {type: int, min: 0, label: Posts 12 months ago, phrase: "{value:.0f} posts 12 months ago", paper: true}
  mean_likes_month_1: {type: float, min: 0, label: Mean likes in the last month, phrase: "{value:.0f} likes a post in the last month", paper: true}
  mean_likes_month_2: {type: float, min: 0, label: Mean likes 2 months ago, phrase: "{value:.0f} likes a post 2 months ago", paper: true}
  mean_likes_month_3: {type: float, min: 0, label: Mean likes 3 months ago, phrase: "{value:.0f} likes a post 3 months ago", paper: true}
  mean_likes_month_4: {type: float, min: 0, label: Mean likes 4 months ago, phrase: "{value:.0f} likes a post 4 months ago", paper: true}
  mean_likes_month_5: {type: float, min: 0, label: Mean likes 5 months ago, phrase: "{value:.0f} likes a post 5 months ago", paper: true}
  mean_likes_month_6: {type: float, min: 0, label: Mean likes 6 months ago, phrase: "{value:.0f} likes a post 6 months ago", paper: true}
  mean_likes_month_7: {type: float, min: 0, label: Mean likes 7 months ago, phrase: "{value:.0f} likes a post 7 months ago", paper: true}
  mean_likes_month_8: {type: float, min: 0, label: Mean likes 8 months ago, phrase: "{value:.0f} likes a post 8 months ago", paper: true}
  mean_likes_month_9: {type: float, min: 0, label: Mean likes 9 months ago, phrase: "{value:.0f} likes a post 9 months ago", paper: true}
  mean_likes_month_10: {type: float, min: 0, label: Mean likes 10 months ago, phrase: "{value:.0f} likes a post 10 months ago", paper: true}
  mean_likes_month_11: {type: float, min: 0, label: Mean likes 11 months ago, phrase: "{value:.0f} likes a post 11 months ago", paper: true}
  mean_likes_month_12: {type: float, min: 0, label: Mean likes 12 months ago, phrase: "{value:.0f} likes a post 12 months ago", paper: true}
  max_likes_month_1: {type: int, min: 0, label: Most likes in the last month, phrase: "a post with {value:.0f} likes in the last month", paper: true}
  max_likes_month_2: {type: int, min: 0, label: Most likes 2 months ago, phrase: "a post with {value:.0f} likes 2 months ago", paper: true}
  max_likes_month_3: {type: int, min: 0, label: Most likes 3 months ago, phrase: "a post with {value:.0f} likes 3 months ago", paper: true}
  max_likes_month_4: {type: int, min: 0, label: Most likes 4 months ago, phrase: "a post with {value:.0f} likes 4 months ago", paper: true}
  max_likes_month_5: {type: int, min: 0, label: Most likes 5 months ago, phrase: "a post with {value:.0f} likes 5 months ago", paper: true}
  max_likes_month_6: {type: int, min: 0, label: Most likes 6 months ago, phrase: "a post with {value:.0f} likes 6 months ago", paper: true}
  max_likes_month_7: {type: int, min: 0, label: Most likes 7 months ago, phrase: "a post with {value:.0f} likes 7 months ago", paper: true}
  max_likes_month_8: {type: int, min: 0, label: Most likes 8 months ago, phrase: "a post with {value:.0f} likes 8 months ago", paper: true}
  max_likes_month_9: {type: int, min: 0, label: Most likes 9 months ago, phrase: "a post with {value:.0f} likes 9 months ago", paper: true}
  max_likes_month_10: {type: int, min: 0, label: Most likes 10 months ago, phrase: "a post with {value:.0f} likes 10 months ago", paper: true}
  max_likes_month_11: {type: int, min: 0, label: Most likes 11 months ago, phrase: "a post with {value:.0f} likes 11 months ago", paper: true}
  max_likes_month_12: {type: int, min: 0, label: Most likes 12 months ago, phrase: "a post with {value:.0f} likes 12 months ago", paper: true}
  mean_reposts_month_1: {type: float, min: 0, label: Mean reposts in the last month, phrase: "{value:.0f} reposts a post in the last month", paper: true}
  mean_reposts_month_2: {type: float, min: 0, label: Mean reposts 2 months ago, phrase: "{value:.0f} reposts a post 2 months ago", paper: true}
  mean_reposts_month_3: {type: float, min: 0, label: Mean reposts 3 months ago, phrase: "{value:.0f} reposts a post 3 months ago", paper: true}
  mean_reposts_month_4: {type: float, min: 0, label: Mean reposts 4 months ago, phrase: "{value:.0f} reposts a post 4 months ago", paper: true}
  mean_reposts_month_5: {type: float, min: 0, label: Mean reposts 5 months ago, phrase: "{value:.0f} reposts a post 5 months ago", paper: true}
  mean_reposts_month_6: {type: float, min: 0, label: Mean reposts 6 months ago, phrase: "{value:.0f} reposts a post 6 months ago", paper: true}
  mean_reposts_month_7: {type: float, min: 0, label: Mean reposts 7 months ago, phrase: "{value:.0f} reposts a post 7 months ago", paper: true}
  mean_reposts_month_8: {type: float, min: 0, label: Mean reposts 8 months ago, phrase: "{value:.0f} reposts a post 8 months ago", paper: true}
  mean_reposts_month_9: {type: float, min: 0, label: Mean reposts 9 months ago, phrase: "{value:.0f} reposts a post 9 months ago", paper: true}
  mean_reposts_month_10: {type: float, min: 0, label: Mean reposts 10 months ago, phrase: "{value:.0f} reposts a post 10 months ago", paper: true}
  mean_reposts_month_11: {type: float, min: 0, label: Mean reposts 11 months ago, phrase: "{value:.0f} reposts a post 11 months ago", paper: true}
  mean_reposts_month_12: {type: float, min: 0, label: Mean reposts 12 months ago, phrase: "{value:.0f} reposts a post 12 months ago", paper: true}
  max_reposts_month_1: {type: int, min: 0, label: Most reposts in the last month, phrase: "a post with {value:.0f} reposts in the last month", paper: true}
  max_reposts_month_2: {type: int, min: 0, label: Most reposts 2 months ago, phrase: "a post with {value:.0f} reposts 2 months ago", paper: true}
  max_reposts_month_3: {type: int, min: 0, label: Most reposts 3 months ago, phrase: "a post with {value:.0f} reposts 3 months ago", paper: true}
  max_reposts_month_4: {type: int, min: 0, label: Most reposts 4 months ago, phrase: "a post with {value:.0f} reposts 4 months ago", paper: true}
  max_reposts_month_5: {type: int, min: 0, label: Most reposts 5 months ago, phrase: "a post with {value:.0f} reposts 5 months ago", paper: true}
  max_reposts_month_6: {type: int, min: 0, label: Most reposts 6 months ago, phrase: "a post with {value:.0f} reposts 6 months ago", paper: true}
  max_reposts_month_7: {type: int, min: 0, label: Most reposts 7 months ago, phrase: "a post with {value:.0f} reposts 7 months ago", paper: true}
  max_reposts_month_8: {type: int, min: 0, label: Most reposts 8 months ago, phrase: "a post with {value:.0f} reposts 8 months ago", paper: true}
  max_reposts_month_9: {type: int, min: 0, label: Most reposts 9 months ago, phrase: "a post with {value:.0f} reposts 9 months ago", paper: true}
  max_reposts_month_10: {type: int, min: 0, label: Most reposts 10 months ago, phrase: "a post with {value:.0f} reposts 10 months ago", paper: true}
  max_reposts_month_11: {type: int, min: 0, label: Most reposts 11 months ago, phrase: "a post with {value:.0f} reposts 11 months ago", paper: true}
  max_reposts_month_12: {type: int, min: 0, label: Most reposts 12 months ago, phrase: "a post with {value:.0f} reposts 12 months ago", paper: true}
  language_month_1: {type: category, label: Modal language in the last month, phrase: "posted mostly in language {value} in the last month", paper: true}
  language_month_2: {type: category, label: Modal language 2 months ago, phrase: "posted mostly in language {value} 2 months ago", paper: true}
  language_month_3: {type: category, label: Modal language 3 months ago, phrase: "posted mostly in language {value} 3 months ago", paper: true}
  language_month_4: {type: category, label: Modal language 4 months ago, phrase: "posted mostly in language {value} 4 months ago", paper: true}
  language_month_5: {type: category, label: Modal language 5 months ago, phrase: "posted mostly in language {value} 5 months ago", paper: true}
  language_month_6: {type: category, label: Modal language 6 months ago, phrase: "posted mostly in language {value} 6 months ago", paper: true}
  language_month_7: {type: category, label: Modal language 7 months ago, phrase: "posted mostly in language {value} 7 months ago", paper: true}
  language_month_8: {type: category, label: Modal language 8 months ago, phrase: "posted mostly in language {value} 8 months ago", paper: true}
  language_month_9: {type: category, label: Modal language 9 months ago, phrase: "posted mostly in language {value} 9 months ago", paper: true}
  language_month_10: {type: category, label: Modal language 10 months ago, phrase: "posted mostly in language {value} 10 months ago", paper: true}
  language_month_11: {type: category, label: Modal language 11 months ago, phrase: "posted mostly in language {value} 11 months ago", paper: true}
  language_month_12: {type: category, label: Modal language 12 months ago, phrase: "posted mostly in language {value} 12 months ago", paper: true}
