SELECT
    snapshot_date,
    company_id,
    {% for event in ['acquisition', 'ipo', 'shutdown', 'offering', 'grant'] %}
    snapshot_date - max(known_on) FILTER (event = '{{ event }}') AS days_since_{{ event }}_news,
    {% endfor %}
FROM {{ as_of('news_events') }}
SEMI JOIN {{ ref('population') }} USING (snapshot_date, company_id)
WHERE event != 'funding'
GROUP BY snapshot_date, company_id
