{% from 'presence.sql' import latest_search, top_tokens %}

{% set uses %}
    SELECT snapshot_date, company_id, unnest(domains) AS token
    FROM {{ latest_search(as_of('search_readings', days=92), ref('population')) }}
{% endset %}

{{ top_tokens(uses) }}
