description: A dated act in a company register. An entity's `incorporation` row says that its whole history was read.
columns:
  register: {type: text, required: true}
  number: {type: text, required: true}
  kind: {type: text, required: true, one_of: [incorporation, allotment, appointment, resignation]}
  happened_on: {type: date, required: true}
  position: {type: int, required: true, description: Tells apart acts of one kind on one day}
  share_capital: {type: text, description: "The nominal capital after an allotment, as filed. It is not money raised"}
