import { serve } from "../shared/remote.js";
import { questions } from "./questions.js";

serve(questions);
