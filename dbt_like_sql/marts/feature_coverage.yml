description: How much of each feature group is filled, now and at best over the last four months.
group: forecast
grain: [feature_group]
columns:
  feature_group: {type: text}
  company_share: {type: float, min: 0, max: 1, description: Companies with any of the group's features}
  filled_share: {type: float, min: 0, max: 1, description: Values that are not null}
  earlier_filled_share: {type: float, min: 0, max: 1}
warnings:
  no_feature_group_has_lost_half_its_values: filled_share >= earlier_filled_share / 2
