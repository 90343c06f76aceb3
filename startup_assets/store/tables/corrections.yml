description: The user's rejection, fix or addition of a round. An added round is known from `known_on`; the rest hold at all dates.
timeless: true
columns:
  action:
    type: text
    required: true
    one_of: [reject, fix, add, keep]
    description: "`keep` marks a round close to a corrected one, so that its reports are not taken for that one's"
  company_id: {type: text, required: true}
  announced_on: {type: date, required: true, description: The date of the round that is corrected or added}
  stage: {type: text, description: "Its stage before any fix, which tells it from the company's other rounds"}
  amount_usd: {type: float, min: 0, description: Its amount before any fix}
  report_ids: {type: text_list, description: Its reports when the correction was made}
  new_announced_on: {type: date, description: "This and the other `new_` columns: what a fix sets, or an added round has"}
  new_stage: {type: text}
  new_amount: {type: float, min: 0}
  new_currency: {type: text}
  new_amount_usd: {type: float, min: 0}
  new_investors: {type: text_list}
  url: {type: text, description: The user's source}
  note: {type: text}
  request_id: {type: text, description: "A hash of what the row asked for, so that importing it again changes nothing"}
