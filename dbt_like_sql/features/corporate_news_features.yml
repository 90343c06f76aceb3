description: Exits, share offerings and grants that the news reports. Null where it reports none.
group: features
feature_group: web
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  days_since_acquisition_news: {type: int, min: 0, label: Days since news that it was bought, phrase: "reported as bought {months} ago"}
  days_since_ipo_news: {type: int, min: 0, label: Days since news of its IPO, phrase: "an IPO was reported {months} ago"}
  days_since_shutdown_news: {type: int, min: 0, label: Days since news that it shut down, phrase: "reported as shut down {months} ago"}
  days_since_offering_news: {type: int, min: 0, label: Days since news of a share offering, phrase: "a share offering was reported {months} ago"}
  days_since_grant_news: {type: int, min: 0, label: Days since news of a grant, phrase: "a grant was reported {months} ago"}
