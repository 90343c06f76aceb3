-- Only for the entity that the user named or accepted: one matched by name may be a predecessor, wound up after a move.
SELECT
    company_id,
    least(closed_on, entries.known_on) AS exited_on,
    entries.known_on,
    'closure' AS kind,
    NULL AS price_usd,
    NULL AS acquirer
FROM {{ ref('register_entries') }} AS entries
JOIN {{ ref('register_matches') }} AS matches USING (register, number)
WHERE status = 'closed'
    AND regexp_matches(evidence, '^(same number|accepted)')
    AND {{ known_by('matches.known_on', 'entries.known_on') }}
QUALIFY row_number() OVER (PARTITION BY company_id ORDER BY entries.known_on, exited_on) = 1
