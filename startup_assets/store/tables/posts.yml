description: >
  A post on a social network or Hacker News, by a company or about it. It is known on the day it was posted.
  A post that is read again gets another row, so count distinct (company_id, network, post_id).
columns:
  company_id: {type: text, required: true}
  network: {type: text, required: true, one_of: [twitter, bluesky, mastodon, hacker_news]}
  post_id: {type: text, required: true}
  is_own: {type: bool, required: true, description: "Written by the company; otherwise it mentions the company"}
  is_repost: {type: bool, description: "Passes on another's post, whose likes are not stored"}
  author: {type: text, description: The writer's handle or id}
  text: {type: text}
  url: {type: text}
  language: {type: text, description: "ISO 639-1, as the network gives it"}
  hashtags: {type: text_list, description: "In lower case, without #"}
  mentions: {type: text_list, description: "The handles or ids that it mentions, in lower case"}
  likes: {type: int, min: 0, description: "Points, on Hacker News"}
  reposts: {type: int, min: 0}
  likes_known_on: {type: date, description: "30 days after the post, or the day of reading if that is sooner"}
