/* Small Live2D models in a folder that is the working directory while a test runs. In texts, single
 * quotes stand for double ones. */
#pragma once

#include "base/json-parse.h"
#include "support/support.h"

#define MODEL_SUITE(name) TestSuite(name, .init = model_folder_enter, .fini = model_folder_leave)

void model_folder_enter(void);
void model_folder_leave(void);

void put(const char *path, const char *text);
/* Writes "rig.moc3" or "rig.moc", and "skin.png". `folder` is "" or ends in '/'. */
void put_rig(const char *folder, int generation);
/* A Cubism 3 rig and "pip.model3.json", with more members of FileReferences and of the top, each
 * after a comma. */
void put_model(const char *folder, const char *references, const char *members);
/* A second in which the head turns, or an expression that turns it, in the format of the name. */
void put_clip(const char *path);
void put_expression(const char *path);

cJSON *scan_json(const char *path);
/* `keys` have dots between them, and may be indices. NULL stands for no such value. */
void assert_json(const cJSON *json, const char *keys, const char *expected);
/* `expected` is such as "error missing-asset, warning odd-asset". */
void assert_issues(const char *path, const char *expected);
