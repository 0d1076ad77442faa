/* Each page has a file of its name here, and one in ../ui. */
#pragma once

#include "page.h"

G_DECLARE_FINAL_TYPE(DemoPlayground, demo_playground, DEMO, PLAYGROUND, DemoPage)
G_DECLARE_FINAL_TYPE(DemoCatalog, demo_catalog, DEMO, CATALOG, DemoPage)
G_DECLARE_FINAL_TYPE(DemoBodies, demo_bodies, DEMO, BODIES, DemoPage)
G_DECLARE_FINAL_TYPE(DemoChat, demo_chat, DEMO, CHAT, DemoPage)
G_DECLARE_FINAL_TYPE(DemoRoster, demo_roster, DEMO, ROSTER, DemoPage)
G_DECLARE_FINAL_TYPE(DemoResources, demo_resources, DEMO, RESOURCES, DemoPage)
G_DECLARE_FINAL_TYPE(DemoBoot, demo_boot, DEMO, BOOT, DemoPage)
G_DECLARE_FINAL_TYPE(DemoRestricted, demo_restricted, DEMO, RESTRICTED, DemoPage)
G_DECLARE_FINAL_TYPE(DemoCast, demo_cast, DEMO, CAST, DemoPage)
G_DECLARE_FINAL_TYPE(DemoWalkthrough, demo_walkthrough, DEMO, WALKTHROUGH, DemoPage)
G_DECLARE_FINAL_TYPE(DemoTemplate, demo_template, DEMO, TEMPLATE, DemoPage)
