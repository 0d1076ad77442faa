/* Building a list of findings, which the public API only reads. */
#pragma once

#include <cJSON.h>
#include <mien/mien-findings.h>

MienFindings *mien_findings_new(void);

/* Takes the error, which gives the message. One that is there already is dropped. */
void mien_findings_take(MienFindings *self, MienSeverity severity, const char *code,
                        const char *path, GError *error);
void mien_findings_add_all(MienFindings *self, const MienFindings *other);

/* Adds them to an object, as its "issues". */
void mien_findings_add_to_json(const MienFindings *self, cJSON *object);
