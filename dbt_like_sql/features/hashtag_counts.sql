{% from 'presence.sql' import top_tokens %}

{% set uses %}
    SELECT snapshot_date, company_id, unnest(hashtags) AS token FROM {{ ref('recent_posts') }} WHERE is_own
{% endset %}

{{ top_tokens(uses) }}
