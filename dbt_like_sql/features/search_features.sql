{% from 'presence.sql' import latest_search %}

SELECT snapshot_date, company_id, relevant_results, total_results, list_unique(domains) AS result_domains
FROM {{ latest_search(as_of('search_readings', days=92), ref('population')) }}
