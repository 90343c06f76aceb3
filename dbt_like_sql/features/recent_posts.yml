description: The posts of the twelve months before each snapshot, once each, with the likes that were known by then.
group: features
grain: [snapshot_date, company_id, network, post_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  network: {type: text}
  post_id: {type: text}
  posted_on: {type: date, required: true}
  month: {type: int, min: 1, max: 12, required: true, description: 1 is the month that ends on the snapshot date}
  is_own: {type: bool, required: true}
  author: {type: text}
  language: {type: text}
  hashtags: {type: text_list, description: Null for a repost}
  mentions: {type: text_list, description: Null for a repost}
  likes: {type: int, min: 0}
  reposts: {type: int, min: 0}
rules:
  no post is from the future: posted_on <= snapshot_date
