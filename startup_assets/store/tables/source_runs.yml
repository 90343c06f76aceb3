description: >-
  One task of a source, such as one company's posts over a period, and how it ended. It tells "not collected" from
  "none found". A task that covers a period is known from the period's first day, as its dated records are.
columns:
  task: {type: text, required: true, description: What the source calls this piece of work}
  company_id: {type: text, description: Null if the task is not about one company}
  status: {type: text, required: true, description: "`ok`, or the kind of failure"}
  note: {type: text, description: What went wrong}
  covers_from: {type: date, description: The first day of the period read; null for a reading of the present}
  covers_to: {type: date, description: The last day of the period read}
  records: {type: int, min: 0}
  collected_on: {type: date, required: true}
rules:
  the period runs forwards: covers_from <= covers_to
